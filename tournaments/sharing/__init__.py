"""Results for a group chat: a picture, plain text and link previews."""
