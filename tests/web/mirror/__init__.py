"""Cases that hold the browser's JavaScript to Python, which is the reference.

Each kind is a pair of files: `KIND.py` yields what is given and what is expected, and `KIND.mjs` answers.
"""
