@echo off
rem Runs the savegraph command. SAVEGRAPH_OPTS holds options for the JVM.
setlocal DisableDelayedExpansion

if defined JAVA_HOME goto from_home
set "SAVEGRAPH_JAVA=java.exe"
where /q java.exe && goto run
goto no_java

:from_home
set "SAVEGRAPH_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%SAVEGRAPH_JAVA%" goto no_java

:run
"%SAVEGRAPH_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData %SAVEGRAPH_OPTS% -jar "%~dp0..\lib\savegraph.jar" %*
exit /b %ERRORLEVEL%

:no_java
echo savegraph: needs Java 17 or later, and "%SAVEGRAPH_JAVA%" was not found 1>&2
exit /b 1
