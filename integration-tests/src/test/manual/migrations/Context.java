// The blocks of this page need nothing but their own schemas.
class Context {}
