"""Small tools that know nothing of judging: text, YAML, the cache, threads."""
