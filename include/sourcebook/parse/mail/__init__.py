"""E-mail: a message is a document, and so is each of its attachments."""
