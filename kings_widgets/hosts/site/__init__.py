"""The course as a static site. Only the ``kings site`` command uses this."""
