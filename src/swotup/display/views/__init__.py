"""What the screens and the command line both show, as Rich renderables."""
