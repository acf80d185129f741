@echo off
rem The stillkept command of the packaged app.
setlocal
set "ELECTRON_RUN_AS_NODE="
if "%~1"=="" start "" "%~dp0..\Stillkept.exe" & exit /b 0
set "ELECTRON_RUN_AS_NODE=1"
"%~dp0..\Stillkept.exe" --disable-warning=ExperimentalWarning "%~dp0..\resources\app.asar\out\main\cli.js" %*
exit /b %errorlevel%
