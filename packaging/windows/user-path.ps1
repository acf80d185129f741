# Puts a folder on the user's PATH, or takes it off. NSIS itself would cut a long PATH short.
param([Parameter(Mandatory)] [string] $Folder, [switch] $Remove)
$ErrorActionPreference = 'Stop'

# Through the registry, so that entries such as %USERPROFILE%\bin stay as they were written.
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ -and $_ -ne $Folder })
if (-not $Remove) { $entries += $Folder }
$key.SetValue('Path', ($entries -join ';'), 'ExpandString')
