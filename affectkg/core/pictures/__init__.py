"""An explanation as a picture that adds up, in HTML that both pages and notebooks show."""
