"""The course as a static site, on JupyterLite. Only the ``kings site`` command uses this."""
