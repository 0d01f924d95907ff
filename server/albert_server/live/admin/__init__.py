"""What an operator can order, and carrying it out."""
