"""Playing with weights and bags: choose the numbers, and then try them on a hidden load or bag."""
