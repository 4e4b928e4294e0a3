"""The stages that compare rows: who is who, which event is which, and what is told twice."""
