"""What the operator is told and what it says: a session, the chart's values, and conditions."""
