"""Kings in the Corner."""
