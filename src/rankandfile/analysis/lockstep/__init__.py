"""Playing thousands of fights at once, by looking up what the rules did the first time that each step came up."""
