"""A throwaway class of pretend students, in which a teacher tries a lesson out."""
