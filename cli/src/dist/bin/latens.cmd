@echo off
rem Runs Latens. LATENS_HEAP sets the heap (such as 8g); JAVA_OPTS holds other JVM flags.
setlocal
if defined JAVA_HOME (set "JAVA=%JAVA_HOME%\bin\java.exe") else (set "JAVA=java")
"%JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo latens: Java 17 or later is needed, but it was not found. Install it, or set JAVA_HOME. 1>&2
  exit /b 1
)
set "HEAP="
if defined LATENS_HEAP set "HEAP=-Xmx%LATENS_HEAP%"
set "ARCHIVE=%LOCALAPPDATA%\latens\0.jsa"
set "MADE="
if exist "%ARCHIVE%" set MADE="-XX:SharedArchiveFile=%ARCHIVE%"
rem The serial collector of jvm.options yields to one that the user names, perhaps in a file of flags.
set "YIELD="
set | findstr /b /i "JAVA_OPTS= JDK_JAVA_OPTIONS= JAVA_TOOL_OPTIONS= _JAVA_OPTIONS=" | findstr "+UseG1GC +UseParallelGC +UseZGC +UseShenandoahGC +UseEpsilonGC VMOptionsFile @" >nul && set "YIELD=-XX:-UseSerialGC"
"%JAVA%" "@%~dp0jvm.options" "-Dlatens.archive=%ARCHIVE%" %MADE% %YIELD% %JAVA_OPTS% %HEAP% -jar "%~dp0..\latens.jar" %*
exit /b %errorlevel%
