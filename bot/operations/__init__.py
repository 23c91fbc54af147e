"""What an operator does from the shell: checks, backups, and moving servers between databases."""
