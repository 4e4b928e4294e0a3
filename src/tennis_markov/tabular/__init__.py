"""Tables in and out of files. Nothing here knows of tennis."""
