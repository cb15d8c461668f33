package town;

public class Person extends PersonBase {}
