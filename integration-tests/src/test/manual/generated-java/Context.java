// The blocks of this page need nothing but their own schema.
class Context {}
