"""`stress` and `audit`: looking for inputs on which a program fails."""
