"""A form that is sent twice writes once, and gets its first answer again."""
