"""One HTML page that works offline. Python gathers the numbers, and the page's scripts draw them."""
