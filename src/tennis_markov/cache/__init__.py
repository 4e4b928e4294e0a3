"""What is kept on disk to save time. Any of it may be deleted or damaged without harm."""
