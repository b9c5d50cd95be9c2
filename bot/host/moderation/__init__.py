"""What moderators do in their own server: seasons, rulings on results, and bars."""
