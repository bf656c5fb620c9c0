"""Writes: comments, family links, class PDFs and voids."""
