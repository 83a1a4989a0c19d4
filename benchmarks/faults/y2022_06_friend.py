signal = input()
for part, wanted in ((1, 4), (2, 14)):
    window = ""
    for count, letter in enumerate(signal, 1):
        window = window[window.find(letter) + 1 :] + letter
        if len(window) == wanted:
            print(f"Part {part}: {count}")
            break
