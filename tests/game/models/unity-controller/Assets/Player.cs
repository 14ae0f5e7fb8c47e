using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public class Player : MonoBehaviour {
    public LayerMask floor, water;
    CharacterController body;
    float n = 1;
    List<int> list = new List<int> { 4, 5 };
    Dictionary<string, int> table = new Dictionary<string, int>();
    UnityEvent rang = new UnityEvent();
    Action told;
    Coroutine handle;
    public InputAction jump;
    public InputActionReference Jump;
    GameObject bullet;
    Vector3 at, down = Vector3.down, v;

    void Add() { n += 1; }
    void Hear(InputAction.CallbackContext context) { n += 1; }
    IEnumerator After(float seconds) { yield return new WaitForSeconds(seconds); n += 10; }
    IEnumerator Soon() { yield return new WaitForSecondsRealtime(0.1f); yield return new WaitForFixedUpdate(); n += 20; }
    float One(bool truth) { return truth ? 1 : 0; }

    void Start() {
        body = GetComponent<CharacterController>();
        @START@;
    }

    void Update() {
        at = transform.position;
        if (Input.GetButtonDown("Jump") && body.isGrounded) body.Move(Vector3.up * (100 + (@VALUE@)));
        else body.Move(down * 50);
    }
}
