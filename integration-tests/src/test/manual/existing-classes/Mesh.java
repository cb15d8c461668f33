package com.acme;

public class Mesh {}
