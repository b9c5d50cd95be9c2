"""The touch board: a static page, and a few routes over `host`. See docs/touch.md."""
