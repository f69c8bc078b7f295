"""What people read: tables, figures, videos and the report."""
