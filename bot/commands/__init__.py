"""Each command, declared once: its name, options, help, who may use it, and its handler."""
