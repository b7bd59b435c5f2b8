"""Options, profiles, and the plan that they add up to."""
