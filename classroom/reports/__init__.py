"""Dashboards, progress reports and family links."""
