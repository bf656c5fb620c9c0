"""The school's side of Sumtiles: people, work, evidence and reports."""
