"""What `lampwright bank` does. These may scan whole tables, so no route uses them."""
