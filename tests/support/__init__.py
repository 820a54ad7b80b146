"""What tests of any package use: servers, scripted browsers and crowds of them."""
