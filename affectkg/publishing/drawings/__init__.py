"""The geometry of the pages' pictures. The templates turn it into SVG."""
