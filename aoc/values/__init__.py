"""Plain values shared by every layer. Nothing here touches a file or the network."""
