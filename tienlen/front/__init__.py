"""What stands between the web server and Django, and holds no thread while it waits."""
