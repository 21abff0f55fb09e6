"""CSV, TSV and XLSX files as rows, and where their header is."""
