"""What is done with solutions once they are found."""
