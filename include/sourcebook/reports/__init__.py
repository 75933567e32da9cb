"""What happens to a stored report: render, export, recheck, review and erase."""
