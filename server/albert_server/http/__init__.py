"""What is read over plain HTTP, with aiohttp, on the same port as play. `routes` lists it all."""
