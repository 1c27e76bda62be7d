"""Does to a Windows program's console what its user would: `console.py ctrl-c|close PROCESS_ID`.

It prints how many of the console's processes are still running afterwards. It is a program of its own, since a process
can be attached to only one console.
"""

import ctypes
import sys
from ctypes.wintypes import DWORD, HANDLE, HWND

CTRL_C_EVENT = 0
WM_CLOSE = 0x10
SYNCHRONIZE = 0x100000
PATIENCE_MILLISECONDS = 30_000


def main(action, process_id):
    kernel = ctypes.windll.kernel32
    kernel.OpenProcess.restype = HANDLE
    kernel.GetConsoleWindow.restype = HWND
    kernel.FreeConsole()
    assert kernel.AttachConsole(int(process_id)), ctypes.WinError()
    attached = (DWORD * 16)()
    count = kernel.GetConsoleProcessList(attached, len(attached))
    others = set(attached[:count]) - {kernel.GetCurrentProcessId()}
    processes = [HANDLE(kernel.OpenProcess(SYNCHRONIZE, False, other)) for other in others]
    if action == "ctrl-c":
        kernel.SetConsoleCtrlHandler(None, True)
        assert kernel.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), ctypes.WinError()
    else:
        window = HWND(kernel.GetConsoleWindow())
        kernel.FreeConsole()
        assert ctypes.windll.user32.PostMessageW(window, WM_CLOSE, 0, 0), ctypes.WinError()
    running = [process for process in processes if kernel.WaitForSingleObject(process, PATIENCE_MILLISECONDS)]
    print(len(running), "of", len(processes), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
