"""Messages, and their two renderings: German text and JSON."""
