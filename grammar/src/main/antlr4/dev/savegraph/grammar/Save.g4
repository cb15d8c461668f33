// The syntax of a .save file; docs/language.md explains it. The grammar takes more than the language
// allows wherever a check can explain the mistake better than a parser can.
grammar Save;

file : (statement (member* '}' | constant* '}')?)* EOF ;

// The reader calls statement, member and constant one at a time, to go on after a mistake in one.
// Members follow the head of a class, struct or extension, and constants that of an enum.
statement
  : schemaLine
  | packageLine
  | annotation*
    ( classHead | structHead | enumHead | extendHead
    | interfaceLine | externLine | migrationLine | removed ';'
    )
  ;

member   : annotation* (field | removed) ';' ;
constant : annotation* (removed | name) (',' | ';')* ;

schemaLine    : 'schema' name 'version' NUMBER ('extends' name)? ';' ;
packageLine   : 'package' name ('.' name)* ';' ;
migrationLine : 'migration' name ';' ;
classHead     : ('abstract' | 'partial')* 'class' name (':' names)? '{' ;
structHead    : 'struct' name '{' ;
enumHead      : 'enum' name '{' ;
extendHead    : 'extend' name '{' ;
interfaceLine : 'interface' name ';' ;
externLine    : 'extern' name ('<' names '>')? '=' type ';' ;

annotation : '@' name ('(' STRING (',' STRING)* ')')? ;
field      : 'key'? name ':' type ('=' value)? ;
removed    : 'removed' name ('->' name)? ;
type       : name ('<' type (',' type)* '>')? '?'* ;
names      : name (',' name)* ;

value
  : NUMBER
  | STRING
  | CHAR
  | '-'? name
  | '[' (value (',' value)* ','?)? ']'
  | '{' (entry (',' entry)* ','?)? '}'
  ;

entry : value ':' value ;

// Every keyword is also a name.
name
  : NAME | 'abstract' | 'class' | 'enum' | 'extend' | 'extends' | 'extern' | 'interface' | 'key'
  | 'migration' | 'package' | 'partial' | 'removed' | 'schema' | 'struct' | 'version'
  ;

ABSTRACT  : 'abstract' ;
CLASS     : 'class' ;
ENUM      : 'enum' ;
EXTEND    : 'extend' ;
EXTENDS   : 'extends' ;
EXTERN    : 'extern' ;
INTERFACE : 'interface' ;
KEY       : 'key' ;
MIGRATION : 'migration' ;
PACKAGE   : 'package' ;
PARTIAL   : 'partial' ;
REMOVED   : 'removed' ;
SCHEMA    : 'schema' ;
STRUCT    : 'struct' ;
VERSION   : 'version' ;

// Names are ASCII. Other letters are taken here, so that the error can show the whole word.
NAME   : [\p{L}_$] [\p{L}\p{M}\p{N}_$]* ;
NUMBER : '-'? '.'? [0-9] ([0-9A-Za-z_.] | [eE] [+-])* ;
STRING : '"' (~["\\\n] | '\\' ~'\n')* '"' ;
CHAR   : '\'' (~['\\\n] | '\\' ~'\n')* '\'' ;

ARROW         : '->' ;
AT            : '@' ;
COLON         : ':' ;
COMMA         : ',' ;
DOT           : '.' ;
EQUALS        : '=' ;
MINUS         : '-' ;
QUESTION      : '?' ;
SEMICOLON     : ';' ;
OPEN_ANGLE    : '<' ;
CLOSE_ANGLE   : '>' ;
OPEN_BRACE    : '{' ;
CLOSE_BRACE   : '}' ;
OPEN_BRACKET  : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_PAREN    : '(' ;
CLOSE_PAREN   : ')' ;

DOC           : '///' (~[/\n] ~'\n'*)? -> channel(HIDDEN) ;
LINE_COMMENT  : '//' ~'\n'* -> channel(HIDDEN) ;
BLOCK_COMMENT : COMMENT_START '*'+ '/' -> channel(HIDDEN) ;
SPACE         : [ \t\n\f]+ -> skip ;

// Mistakes, as tokens, so that the reader can name them.
UNCLOSED_COMMENT : COMMENT_START '*'* ;
UNCLOSED_TEXT    : '"' (~["\\\n] | '\\' ~'\n')* '\\'? | '\'' (~['\\\n] | '\\' ~'\n')* '\\'? ;
STRAY            : . ;

fragment COMMENT_START : '/*' (~'*' | '*'+ ~[*/])* ;
