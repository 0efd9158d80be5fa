"""A reliability diagram under different class weights."""
