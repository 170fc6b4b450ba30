package runtimes

import (
	"os"
	"path/filepath"
)

func nodeBinaries(goos string) []string {
	paths := append([]string{"node", "nodejs"}, under(home(), ".volta/bin/node")...)
	if goos == "windows" {
		return append(paths, under(os.Getenv("ProgramFiles"), "nodejs/node")...)
	}
	return append(paths, "/usr/local/bin/node", "/opt/homebrew/bin/node", "/usr/bin/node", "/snap/bin/node")
}

// selfInstalled is for a runtime whose own installer puts it in a folder of its name in the user's home.
func selfInstalled(name string) func(goos string) []string {
	return func(goos string) []string {
		paths := append([]string{name}, under(home(), "."+name+"/bin/"+name)...)
		if goos == "windows" {
			return paths
		}
		return append(paths, "/usr/local/bin/"+name, "/opt/homebrew/bin/"+name)
	}
}

func chromeBinaries(goos string) []string {
	// The headless shell starts and navigates faster than a full browser.
	paths := []string{"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}
	switch goos {
	case "windows":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			paths = append(paths, under(os.Getenv(root),
				"Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe")...)
		}
	case "darwin":
		for _, root := range []string{"/", home()} {
			paths = append(paths, under(root,
				"Applications/Chromium.app/Contents/MacOS/Chromium",
				"Applications/Google Chrome.app/Contents/MacOS/Google Chrome")...)
		}
	default:
		paths = append(paths, "/usr/bin/chromium", "/usr/bin/google-chrome", "/opt/google/chrome/chrome", "/snap/bin/chromium")
	}
	return paths
}

func firefoxBinaries(goos string) []string {
	paths := []string{"firefox-esr", "firefox"}
	switch goos {
	case "windows":
		return append(paths, under(os.Getenv("ProgramFiles"), "Mozilla Firefox/firefox.exe")...)
	case "darwin":
		return append(paths, "/Applications/Firefox.app/Contents/MacOS/firefox")
	}
	return paths
}

// under joins each path to a root, and gives none when the root is unknown.
func under(root string, paths ...string) []string {
	if root == "" {
		return nil
	}
	joined := make([]string, len(paths))
	for i, path := range paths {
		joined[i] = filepath.Join(root, path)
	}
	return joined
}

func home() string {
	folder, _ := os.UserHomeDir() // With no home folder there is nothing in it to find.
	return folder
}
