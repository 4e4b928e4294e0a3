"""The stages that read what each row says by itself."""
