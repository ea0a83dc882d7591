"""The values of SQL whose columns are named somewhere else in the statement, or in another one."""
