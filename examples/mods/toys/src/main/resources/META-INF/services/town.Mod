toys.ToysMod
