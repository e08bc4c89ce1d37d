"""The command line, the pages, the stored games and the score sheets. Only `app.create_app` is public."""
