class Person extends PersonBase {}
