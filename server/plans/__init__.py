"""A teacher's plans: choosing, editing, sharing, printing and running them."""
