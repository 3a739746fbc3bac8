"""What a rule is: a function of dice, its parameters, and the outcomes it may give."""
